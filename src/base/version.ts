/** Put in by the build, from package.json. */
declare const LIFEWALL_VERSION: string;

export const VERSION: string = LIFEWALL_VERSION;
