// All that the page takes from Observable Plot. The build makes this a chunk of its own.

export { areaY, axisX, axisY, dot, gridY, lineY, plot, pointer, ruleX, ruleY, text, tip } from "@observablehq/plot";
