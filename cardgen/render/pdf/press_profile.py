from cardgen.render.pdf.press import PressProfile as PressProfile
