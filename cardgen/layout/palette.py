from cardgen.layout.resources import Palette as Palette
