"""The mixin for values that draw themselves in a notebook."""

from base64 import b64encode

from oddice.base.markup import h


class Drawable:
    __slots__ = ()

    def svg(self) -> str:
        """A picture that needs no stylesheet."""
        raise NotImplementedError

    def describe(self) -> str:
        """What the picture shows, in words."""
        raise NotImplementedError

    def _repr_svg_(self) -> str:
        return self.svg()

    def _repr_html_(self) -> str:
        # JupyterLab strips inline SVG from a notebook that it doesn't trust, but keeps an image.
        source = "data:image/svg+xml;base64," + b64encode(self.svg().encode()).decode()
        return str(h("img", src=source, alt=self.describe(), style="max-width:100%"))
