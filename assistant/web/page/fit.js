// Fits things to their boxes, and words to theirs.

const FINGER = 4.5; // rem

export const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);

/** The grid that makes `count` cells of about this shape largest, and if it can, `least` each way. */
export function bestGrid(width, height, count, aspect, gap, least = 0) {
  let best = { worth: -Infinity };
  for (let rows = 1; rows <= Math.max(count, 1); rows++) {
    const columns = Math.ceil(Math.max(count, 1) / rows);
    const w = (width - gap * (columns - 1)) / columns;
    const h = (height - gap * (rows - 1)) / rows;
    const size = Math.min(w / aspect, h);
    const worth = Math.min(w, h) < least ? size / 10 : size;
    if (worth > best.worth) best = { worth, size, w, h, columns };
  }
  return best;
}

/** Sizes a box's children. Rigid ones keep their shape; others stretch, up to `widest`. */
export function fit(box, { aspect, tallest, widest = aspect, rigid = false }) {
  const gap = parseFloat(getComputedStyle(box).columnGap);
  box.style.paddingInline = 0;
  const least = box.querySelector("button") ? FINGER * rem() : 0;
  const grid = bestGrid(box.clientWidth - 2, box.clientHeight - 1, box.childElementCount, aspect, gap, least);
  const stretched = Math.min(grid.h, Math.max(grid.size * 1.5, least));
  const h = Math.max(0, Math.min(rigid ? grid.size : stretched, tallest * rem()));
  const w = Math.max(0, Math.min(grid.w, h * widest));
  box.style.setProperty("--w", `${w}px`);
  box.style.setProperty("--h", `${h}px`);
  // The padding keeps the rows even: five in two rows are three and two.
  const spare = box.clientWidth - 2 - grid.columns * (w + gap) + gap;
  box.style.paddingInline = `${Math.max(0, spare / 2)}px`;
  box.dataset.shape = w > h * (aspect > 2 ? 1.4 : 1.75) ? "wide" : "tall";
  box.classList.toggle("tiny", h < 6.5 * rem());
  return h;
}

export const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/**
 * Makes type smaller until it fits its box, down to `least` of its size, and returns the boxes
 * where it still spills. All shrink in step, since each look at a size lays the page out afresh.
 */
export function squeeze(boxes, least = 0.6, spills = overflows) {
  let spilling = [...boxes];
  for (const box of spilling) box.classList.remove("cramped", "narrow");
  for (let scale = 1; spilling.length && scale >= least - 0.02; scale -= 0.08) {
    for (const box of spilling) box.style.setProperty("--squeeze", scale);
    spilling = spilling.filter(spills);
  }
  for (const box of spilling) box.classList.add("narrow");
  spilling = spilling.filter(spills);
  for (const box of spilling) box.classList.add("cramped");
  return spilling;
}

/** Gives neighbours one size of type, though one long word does not make them all small. */
export function evenOut(boxes) {
  const scales = [...boxes].map((box) => Number(box.style.getPropertyValue("--squeeze")));
  const shared = Math.max(Math.min(...scales), 0.76);
  boxes.forEach((box, n) => box.style.setProperty("--squeeze", Math.min(scales[n], shared)));
}
