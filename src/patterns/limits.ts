export const MAX_UPLOAD_BYTES = 256 * 1024;
export const MAX_FILE_BYTES = 4 * 1024 * 1024;
export const MAX_NAME_LENGTH = 60;
