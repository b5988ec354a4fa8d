/** Adds up one field of each item. */
export const sum = (items, field) => items.reduce((soFar, item) => soFar + item[field], 0);
