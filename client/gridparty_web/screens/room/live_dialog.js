import { dialog } from "../../kit/dialogs.js";
import { div, update } from "../../kit/dom.js";

/**
 * A dialog that is drawn again whenever the room changes.
 * @param {import("./state.js").RoomState} state @param {string} title
 * @param {(close: () => void) => import("../../kit/dom.js").Child} content
 */
export function liveDialog(state, title, content) {
  const body = div("stack");
  const draw = () =>
    update(
      body,
      content(() => element.close()),
    );
  draw();
  const element = dialog(title, body);
  element.addEventListener(
    "close",
    state.session.listen(({ type }) => type === "room" && draw()),
  );
}
