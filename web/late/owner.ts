// The owner's screens and set-up, which load together.
import { settingsScreen } from "../owner/settings.ts";
import { asOwner } from "../owner/sign-in.ts";

export { signInScreen as signIn } from "../owner/sign-in.ts";
export { setupScreen } from "../setup/setup.ts";
export const settings = asOwner(settingsScreen);
