// Upgrades a calculator page that already works without script. Listeners sit on the document,
// so they outlast every swap of the page's parts.
import "./attachments.js";
import "./buttons.js";
import "./carry.js";
import "./chart.js";
import "./copy.js";
import "./dialogs.js";
import "./editing.js";
import "./feedback.js";
import "./printing.js";
