export const requests = (_app) => ({});
