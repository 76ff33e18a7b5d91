// Opening a room.
import { find, onSubmit, post } from "./plain.js";

onSubmit(find("open"), async ({ lesson }) => {
  const { code, key } = await post("api/rooms", { lesson });
  return `room/teach#${code}.${key}`;
});
if (find("open")) {
  try {
    find("known").hidden = !sessionStorage.getItem("oddice:teacher");
  } catch {}
}
