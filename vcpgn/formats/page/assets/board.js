// Put vcpgn's figures and pieces on the board. Places count from its middle.

function piecesOf(game, placement) {
  const [files, ranks, size] = game.grid;
  const cells = placement.replace(/\d+/g, (gap) => ".".repeat(gap)).replaceAll("/", "");
  return [...cells]
    .map((letter, index) => {
      const [column, row] = [index % files, Math.floor(index / files)];
      const place = [(column - (files - 1) / 2) * size, (row - (ranks - 1) / 2) * size];
      return { letter, place, square: String.fromCharCode(97 + column) + (ranks - row) };
    })
    .filter((piece) => piece.letter !== ".");
}

function spoken(game, placement) {
  const sides = [[], []];
  for (const { letter, square } of piecesOf(game, placement)) {
    const upper = letter.toUpperCase();
    sides[letter === upper ? 0 : 1].push(`${game.names[upper]} ${square}`);
  }
  return `White: ${sides[0].join(", ")}. Black: ${sides[1].join(", ")}.`;
}

export class Board {
  constructor(svg) {
    this.svg = svg;
    this.game = null;
    this.flipped = false;
  }

  turned(place) {
    return this.flipped ? place.map((each) => -each) : place;
  }

  figure([template, ...places]) {
    const points = places.map((place) => this.turned(place)).join(" ");
    return this.game.templates[template].replace("@", points);
  }

  piece(letter, place) {
    const shape = this.game.shapes[letter];
    const at = `translate(${this.turned(place)})`;
    return `<use href="#${shape}" transform="${at}" data-piece="${letter}" data-at="${place}"/>`;
  }

  draw(placement, under, over) {
    const [ground, ...legends] = this.game.layers;
    const pieces = piecesOf(this.game, placement).map((each) =>
      this.piece(each.letter, each.place),
    );
    const layer = (figures) => figures.map((figure) => this.figure(figure)).join("");
    this.svg.setAttribute("viewBox", this.game.box);
    this.svg.innerHTML = `<use href="#${ground}" transform="rotate(${this.flipped ? 180 : 0})"/>
      ${layer(under)}<g class="pieces">${pieces.join("")}</g>
      <use href="#${legends[Number(this.flipped)]}"/><g class="over">${layer(over)}</g>`;
  }

  show(stop) {
    this.draw(stop.placement, [...stop.beside, ...stop.under], stop.over);
  }

  describe(stop) {
    this.svg.setAttribute("aria-label", spoken(this.game, stop.placement));
  }

  // Returns the new element, which lies over the other pieces.
  add(markup) {
    const layer = this.svg.querySelector(".pieces");
    layer.insertAdjacentHTML("beforeend", markup);
    return layer.lastElementChild;
  }

  lift(letter, place) {
    this.svg.querySelector(`[data-at="${place}"]`)?.remove();
    return this.add(this.piece(letter, place));
  }
}
