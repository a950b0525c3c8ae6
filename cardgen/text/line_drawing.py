from cardgen.text.lines import draw_line as draw_line
