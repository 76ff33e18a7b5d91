// The sheet with a teacher's private link.
import { find, post } from "./plain.js";
import { takeKey } from "./teacher.js";

const key = takeKey("oddice:teacher");

async function fill() {
  try {
    find("sheet").innerHTML = (await post("api/room-sheet", { key })).html;
    find("print").hidden = false;
  } catch (error) {
    Object.assign(find("problem"), { hidden: false, textContent: error.message });
  }
}

find("print").onclick = () => print();
addEventListener("oddice:language", fill);
fill();
