from cardgen.core.scene import extent_of as extent_of
