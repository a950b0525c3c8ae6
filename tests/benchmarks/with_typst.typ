// The sheets that cardgen makes of game.toml: nine cards on A4, with text shrunk to fit, backs
// behind their fronts, cut marks, a label and a ruler.
#set page(paper: "a4", margin: 0mm)
#set text(font: "Source Sans 3", fallback: false, top-edge: 0.9em, bottom-edge: -0.3em)
#set par(leading: 0mm, linebreaks: "simple")

#let card = (width: 63.5mm, height: 88.9mm)
#let corner = (x: (210mm - 3 * card.width) / 2, y: (297mm - 3 * card.height) / 2)
#let bleed = 3.175mm
#let put(x, y, it) = place(dx: x, dy: y, it)

#let fitted(words, asked, width, height, alignment) = block(
  width: width,
  height: height,
  align(alignment, context {
    let size = asked
    while size > 0.75 * asked and measure(width: width, text(size, words)).height > height {
      size -= 0.25pt
    }
    text(size, words)
  }),
)

#let frame = put(2mm, 2mm, rect(
  width: card.width - 4mm, height: card.height - 4mm, radius: 3mm, fill: rgb("f4ecd8"), stroke: 1pt,
))
#let coin = put(50mm, 4.5mm, circle(width: 9mm, fill: rgb("e9c46a"), stroke: 0.75pt))
// Typst remembers what a function gave for the same arguments.
#let price(cost) = put(50mm, 4.5mm, fitted(cost, 12pt, 9mm, 9mm, center + horizon))
#let picture(file) = put(5mm, 15mm, image("/" + file, width: 53.5mm, height: 41.6mm, fit: "cover"))

#let face(row) = block(..card, {
  frame
  put(5mm, 4.5mm, fitted(row.name, 11pt, 44mm, 9mm, horizon))
  coin
  price(row.cost)
  picture(row.art)
  put(5mm, 59mm, fitted(row.text, 9pt, 53.5mm, 26mm, top))
})

#let whole-back = image(
  "/back.png", width: card.width + 2 * bleed, height: card.height + 2 * bleed, fit: "cover",
)
#let all-backs(count) = for index in range(count) {
  let (row, column) = (calc.quo(index, 3), 2 - calc.rem(index, 3))
  // It bleeds only where it has no neighbour.
  let edges = (column == 0 or index == count - 1, row == 0, column == 2, index + 3 >= count)
  let (before, above, after, below) = edges.map(is-edge => int(is-edge) * bleed)
  put(corner.x + column * card.width - before, corner.y + row * card.height - above, block(
    width: before + card.width + after,
    height: above + card.height + below,
    clip: true,
    put(before - bleed, above - bleed, whole-back),
  ))
}

#let stroke-from(start, end) = (curve.move(start), curve.line(end))
#let cut-marks(rows) = {
  let reach(outer) = if outer { 12mm } else { 1.3mm }
  let strokes = for row in range(rows + 1) {
    for column in range(4) {
      let (x, y) = (corner.x + column * card.width, corner.y + row * card.height)
      stroke-from((x - reach(column == 0), y), (x + reach(column == 3), y))
      stroke-from((x, y - reach(row == 0)), (x, y + reach(row == rows)))
    }
  }
  for pen in (0.3mm + gray, 0.12mm) { place(curve(stroke: pen, ..strokes)) }
}

#let ruler = {
  let ticks = for step in range(51) {
    let depth = if calc.rem(step, 5) > 0 { 0.7mm } else if calc.odd(step) { 1.25mm } else { 1.8mm }
    stroke-from((step * 1mm, 0mm), (step * 1mm, depth))
  }
  put(85mm, 7mm, text(6.5pt, "Print at 100%, flip on the long edge"))
  put(140mm, 7mm, text(6.5pt, "50 mm"))
  put(149mm, 7mm, curve(stroke: 0.12mm, curve.line((50mm, 0mm)), ..ticks))
}

#let sheets = csv("/cards.csv", row-type: dictionary).chunks(9)
#let caption(number, side) = ruler + put(11mm, 7mm, text(
  6.5pt, weight: "bold", [Benchmark deck · standard · sheet #number of #sheets.len(), #side],
))

#for (number, rows) in sheets.enumerate(start: 1) {
  page({
    for (index, row) in rows.enumerate() {
      let (x, y) = (calc.rem(index, 3) * card.width, calc.quo(index, 3) * card.height)
      put(corner.x + x, corner.y + y, face(row))
    }
    cut-marks(calc.ceil(rows.len() / 3))
    caption(number, "front")
  })
  page(all-backs(rows.len()) + caption(number, "back"))
}
