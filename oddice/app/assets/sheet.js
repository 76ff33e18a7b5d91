// The sheet with a teacher's private link.
import { find, post } from "./plain.js";
import { takeKey } from "./teacher.js";

find("print").onclick = () => print();
try {
  find("sheet").innerHTML = (await post("api/room-sheet", { key: takeKey("oddice:teacher") })).html;
  find("print").hidden = false;
} catch (error) {
  Object.assign(find("problem"), { hidden: false, textContent: error.message });
}
