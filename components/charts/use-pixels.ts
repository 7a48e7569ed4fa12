import { usePlotArea, useXAxisScale, useYAxisScale } from "recharts";

type Pixels = {
  x: (value: number) => number;
  y: (value: number) => number;
  left: number;
  right: number;
  top: number;
  bottom: number;
};

/** The scales and edges of the plot around this mark, once it has been measured. */
export function usePixels(): Pixels | null {
  const [x, y, area] = [useXAxisScale(), useYAxisScale(), usePlotArea()];
  if (!x || !y || !area) return null;
  return {
    x: (value) => x(value) ?? area.x,
    y: (value) => y(value) ?? area.y,
    left: area.x,
    right: area.x + area.width,
    top: area.y,
    bottom: area.y + area.height,
  };
}
