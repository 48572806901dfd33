export const clamp = (n: number, least: number, most: number) => Math.min(Math.max(n, least), most);
