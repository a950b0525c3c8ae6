from cardgen.layout.cards.sides import Trace as Trace
