// Starts every behaviour. Listeners run in this order, and a module imports only those above it.
// `scarbook/bundles.py` joins them into one file.

import "./answers.js";
import "./events.js";
import "./outbox.js";
import "./describing.js";
import "./waiting.js";
import "./unsent.js";
import "./refusals.js";
import "./drafts.js";
import "./numbers.js";
import "./fields.js";
import "./moves.js";
import "./requests.js";
import "./plain-forms.js";
import "./morphing.js";
import "./taps.js";
import "./pressing.js";
import "./asking.js";
import "./following.js";
import "./socket.js";
import "./ahead.js";
import "./presence.js";
import "./passing.js";
import "./focus.js";
import "./tray.js";
import "./halves.js";
import "./keys.js";
import "./speech.js";
import "./news.js";
import "./attention.js";
import "./controls.js";
import "./make-page.js";
import "./marking.js";
import "./columns.js";
import "./times.js";
import "./returning.js";
