/**
 * Calls `draw` before each picture that the browser paints, until the function that it returns is called.
 * With `onFailure`, it also stops at the first error, and hands that over.
 */
export function everyFrame(draw: (now: number) => void, onFailure?: (error: unknown) => void): () => void {
  let request = requestAnimationFrame(function next(now) {
    request = requestAnimationFrame(next);
    try {
      draw(now);
    } catch (error) {
      if (!onFailure) throw error;
      cancelAnimationFrame(request);
      onFailure(error);
    }
  });
  return () => cancelAnimationFrame(request);
}
