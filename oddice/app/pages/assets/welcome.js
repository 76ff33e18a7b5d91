// Shows a new student their personal code, on the page where joining has led them.
import { member } from "./device.js";
import { recallHere, keepHere } from "./seat.js";

const welcome = recallHere("oddice:welcome");
if (welcome?.member === member) {
  const banner = Object.assign(document.createElement("div"), { className: "od-welcome", innerHTML: welcome.html });
  banner.setAttribute("role", "status");
  banner.querySelector("button").onclick = () => banner.remove();
  document.querySelector("main")?.prepend(banner);
}
keepHere("oddice:welcome", null);
