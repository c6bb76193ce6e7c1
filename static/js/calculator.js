// Upgrades a calculator page that already works without script. Listeners sit on the document,
// so they outlast every swap of the page's parts.
import "./attachments.js";
import "./buttons.js";
import "./chart.js";
import "./copy.js";
import "./dialogs.js";
import "./editing.js";
import "./errors.js";
import "./feedback.js";
import "./history.js";
import "./navigation.js";
import "./printing.js";
