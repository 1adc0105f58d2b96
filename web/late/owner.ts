// The owner's screens, which load together. Set-up loads apart.
import { settingsScreen } from "../owner/settings.ts";
import { asOwner } from "../owner/sign-in.ts";

export { signInScreen as signIn } from "../owner/sign-in.ts";
export const settings = asOwner(settingsScreen);
