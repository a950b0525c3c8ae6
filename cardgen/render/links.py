from cardgen.core.scene import is_safe_link as is_safe_link
