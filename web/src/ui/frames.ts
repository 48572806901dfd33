/** Calls `draw` before each picture that the browser paints, until the function that it returns is called. */
export function everyFrame(draw: (now: number) => void): () => void {
  let request = requestAnimationFrame(function next(now) {
    request = requestAnimationFrame(next);
    draw(now);
  });
  return () => cancelAnimationFrame(request);
}
