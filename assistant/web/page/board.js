// The map of a board: its rooms, how they join, and who and what is in each.

import { twinBadge } from "./button.js";
import { byId, capital, described, label, make } from "./draw.js";
import { floorplan } from "./floorplan.js";
import { icon, inBackdrop, namedPicture, portrait, token } from "./pictures.js";

const SVG = "http://www.w3.org/2000/svg";

function hero(display, id) {
  const piece = display.heroes.find((each) => each.hero === id);
  const classes = id === display.turn ? "figure mover" : "figure";
  return described(make("span", classes, portrait("hero", piece.kind, piece.colour), twinBadge(piece.twin)), piece.title);
}

function monster(display, place) {
  const { monster: kind, face, title, hp } = display.monsters[place];
  const picture = namedPicture(face) ?? portrait("monster", kind);
  const figure = make("span", place === display.foe ? "figure foe" : "figure", picture, make("b", "hits", hp));
  return described(figure, `${title}, ${display.words.hp}: ${hp}`);
}

function drawRoom(display, room, { column, row }, number) {
  const { title, pictures, rule, mark, heroes, monsters } = room;
  const view = inBackdrop(display.backdrop, ...pictures);
  if (!namedPicture(...pictures)) view.append(make("span", "subject", token(number + 1)));
  const element = make(
    "button",
    heroes.includes(display.turn) ? "room here" : "room",
    view,
    label(capital(title)),
    mark && described(make("span", "mark", namedPicture(...mark.pictures) ?? icon("task")), mark.title),
    rule && described(make("span", "rule", icon(`room.${rule}`)), rule),
    make("span", "figures foes", monsters.map((place) => monster(display, place))),
    make("span", "figures party", heroes.map((id) => hero(display, id))),
  );
  element.style.gridArea = `${row + 1} / ${column + 1}`;
  return element;
}

/** A join between rooms that are not neighbours runs along the gap between the rows. */
function passage(a, b) {
  const middle = ({ column, row }) => `${column + 0.5} ${row + 0.5}`;
  if (Math.abs(a.column - b.column) < 2) return `M${middle(a)}L${middle(b)}`;
  return `M${middle(a)}L${a.column + 0.7} 1H${b.column + 0.3}L${middle(b)}`;
}

function passages(rooms, cells, columns) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", `0 0 ${columns} 2`);
  svg.setAttribute("preserveAspectRatio", "none");
  rooms.forEach(({ joins }, room) => {
    for (const other of joins.filter((each) => each < room)) {
      const ends = [cells[other], cells[room]].sort((a, b) => a.column - b.column);
      const path = svg.appendChild(document.createElementNS(SVG, "path"));
      path.setAttribute("d", passage(...ends));
      path.dataset.joins = `${other} ${room}`;
    }
  });
  return svg;
}

export function drawBoard(display, isShown) {
  const rooms = isShown ? display.rooms : [];
  const cells = floorplan(rooms.map(({ joins }) => joins));
  const columns = Math.max(3, ...cells.map(({ column }) => column + 1));
  const drawn = rooms.map((room, n) => drawRoom(display, room, cells[n], n));
  byId("board").style.setProperty("--columns", columns);
  byId("board").replaceChildren(...(isShown ? [passages(rooms, cells, columns), ...drawn] : []));
}
