// A printed report has the parts of the result that the screen keeps folded.

let unfolded = [];

addEventListener("beforeprint", () => {
  unfolded = [...document.querySelectorAll("#result > details:not([open])")];
  unfolded.forEach((fold) => (fold.open = true));
});

addEventListener("afterprint", () => unfolded.forEach((fold) => (fold.open = false)));
