// Asks the server to read or change the game's folder. Changes go one at a time, in order.
import { html, problemNotes, setChildren } from "../dom.js";
import { address, secret } from "../store.js";

const MOST_UPLOAD_MB = 50;
const NOTICE_MS = 9000;

const notice = html("div", {
  id: "notice",
  role: "alert",
  popover: "manual",
  onclick: () => notice.hidePopover(),
});
document.body.append(notice);
let noticeTimer;
let queue = Promise.resolve();

// Set by the editor, which shows whether there is anything to undo.
export const listeners = { onHistory: () => {} };

export function tell(...content) {
  setChildren(notice, content);
  notice.showPopover();
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.hidePopover(), NOTICE_MS);
}

const complain = (problems) =>
  tell(html("h3", {}, "Nothing was changed"), problemNotes(problems.slice(0, 4)));

export const editAddress = (name, query = {}) => address(`edit/${name}`, { secret, ...query });

async function request(name, query, options, onRefusal = complain) {
  try {
    const reply = await fetch(editAddress(name, query), options);
    if (reply.status === 403)
      tell("This page is from an earlier start. Use the one that tts-tools opened last.");
    if (reply.status === 422) onRefusal((await reply.json()).problems);
    const answer = reply.ok ? await reply.json() : null;
    if (answer?.undo !== undefined) listeners.onHistory(answer);
    return answer;
  } catch {
    return null;
  }
}

// These give the answer, or null once the user has been told why there is none.
export const read = (name, query) => request(name, query);

export function send(name, query, body, onRefusal = complain) {
  if (body instanceof Blob && body.size > MOST_UPLOAD_MB * 1e6) {
    onRefusal([
      {
        level: "error",
        place: body.name,
        message: `That file is over the limit of ${MOST_UPLOAD_MB} MB.`,
      },
    ]);
    return null;
  }
  notice.hidePopover();
  return request(
    name,
    query,
    { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) },
    onRefusal,
  );
}

// `work` starts when all earlier work is done, so that it sees what that left.
export function inTurn(work) {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}
