/** A canvas that has a pixel for each of the screen's, and is drawn on in a scene's own units. */
export class Easel {
  readonly pen: CanvasRenderingContext2D;
  private drawn: unknown[] = [];

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly scene: { width: number; height: number },
  ) {
    const pen = canvas.getContext("2d", { alpha: false });
    if (!pen) throw new Error("This browser cannot draw on a canvas.");
    this.pen = pen;
    canvas.addEventListener("contextrestored", () => this.drawn.splice(0));
  }

  /** Says whether to draw, and if so readies the pen. It must be given all that the picture follows from. */
  isDue(...causes: unknown[]): boolean {
    const { canvas, pen, scene } = this;
    const width = Math.max(Math.round(canvas.clientWidth * devicePixelRatio), 1);
    const wanted = [width, ...causes];
    if (wanted.every((cause, i) => cause === this.drawn[i])) return false;
    this.drawn = wanted;
    if (canvas.width !== width)
      Object.assign(canvas, { width, height: Math.round((width * scene.height) / scene.width) });
    pen.setTransform(width / scene.width, 0, 0, canvas.height / scene.height, 0, 0);
    return true;
  }
}
