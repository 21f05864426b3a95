export const insightOperations = {}
