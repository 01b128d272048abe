// The bar between the input and the result, which the pointer or the arrow keys move.
import { part } from "./page.js";

export function setUpDivider(): void {
  const divider = part("divider");
  const move = (percent: number) => {
    divider.ariaValueNow = String(Math.round(Math.min(Math.max(percent, 15), 60)));
    part("workspace").style.setProperty("--input-width", `${divider.ariaValueNow}%`);
  };
  divider.onpointerdown = (event) => {
    event.preventDefault();
    divider.setPointerCapture(event.pointerId);
  };
  divider.onpointermove = ({ pointerId, clientX }) => {
    if (divider.hasPointerCapture(pointerId)) move((100 * clientX) / innerWidth);
  };
  divider.onkeydown = ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight")
      move(Number(divider.ariaValueNow) + (key === "ArrowLeft" ? -3 : 3));
  };
}
