from cardgen.render.pixels import png_bytes as png_bytes
from cardgen.render.pixels import png_files as png_files
