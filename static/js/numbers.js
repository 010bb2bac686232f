export const { format: written } = new Intl.NumberFormat(document.documentElement.lang);
