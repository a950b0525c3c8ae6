from cardgen.text.lines import break_lines as break_lines
