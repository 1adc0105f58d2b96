/** What to do once the test file has ended. A helper cannot use `afterAll`, since it is loaded once for many files. */
export const afterFile: (() => unknown)[] = [];
