// The teacher's key leaves the address bar at once, since this page goes on a projector.
export function takeTeachersKey(root) {
  if (!location.pathname.includes("/room/teach")) return;
  let key = location.hash.slice(1);
  try {
    if (key) sessionStorage.setItem("oddice:teacher", key);
    key = sessionStorage.getItem("oddice:teacher") ?? "";
    history.replaceState(null, "", location.pathname);
  } catch {
    // Where storage is blocked, the history's state still outlasts a reload.
    key ||= history.state?.key ?? "";
    history.replaceState({ key }, "", location.pathname);
  }
  addEventListener("hashchange", () => location.reload());
  document.body.dataset.oddiceTeacher = key;
  // This tells the server that the class's address knows the code.
  fetch(`${root}api/rooms/${key.split(".")[0]}/`, { headers: { Authorization: `Bearer ${key.split(".")[1]}` } });
}
