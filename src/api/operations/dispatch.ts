export const dispatchOperations = {}
