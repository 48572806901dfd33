export const clamp = (n: number, least: number, most: number) => Math.min(Math.max(n, least), most);

/** The shorter way from one heading to another, in degrees. */
export const turn = (from: number, to: number) => ((((to - from) % 360) + 540) % 360) - 180;
