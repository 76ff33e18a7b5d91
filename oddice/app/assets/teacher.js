// The teacher's key leaves the address bar at once, since this page goes on a projector.
export function takeTeachersKey(root) {
  if (!location.pathname.includes("/room/teach")) return;
  if (location.hash) sessionStorage.setItem("oddice:teacher", location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  addEventListener("hashchange", () => location.reload());
  const key = sessionStorage.getItem("oddice:teacher") ?? "";
  document.body.dataset.oddiceTeacher = key;
  // This tells the server that the class's address knows the code.
  fetch(`${root}api/rooms/${key.split(".")[0]}/`, { headers: { Authorization: `Bearer ${key.split(".")[1]}` } });
}
