// A worksheet or its key. Opened from Tailor, it ends with the teacher's own questions.
import "./print.js";

if (location.hash === "#added") {
  const added = JSON.parse(sessionStorage.getItem("oddice:added"));
  if (added && location.href.startsWith(added.address)) document.querySelector(".od-exercises").insertAdjacentHTML("beforeend", added.html);
  else document.getElementById("not-added").hidden = false;
}
