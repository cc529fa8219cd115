"""What can be wrong with an SVG. It is parsed as XML, which fetches nothing and runs nothing."""

import re
from xml.etree import ElementTree
from xml.parsers.expat import errors

_NAMESPACE = "http://www.w3.org/2000/svg"
_LINKS = ("href", "{http://www.w3.org/1999/xlink}href")
_LINK_IN_STYLE = re.compile(r"""(?:url\(\s*+["']?|@import\s*+["'])\s*+([^"')]++)""")
_ENDED_EARLY = {
    errors.codes[error]
    for error in (
        errors.XML_ERROR_NO_ELEMENTS,
        errors.XML_ERROR_UNCLOSED_TOKEN,
        errors.XML_ERROR_PARTIAL_CHAR,
        errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
    )
}


def svg_fault(data: bytes) -> str | None:
    """Say why a browser would not show this as an SVG image; ``None`` if it would."""
    try:
        root = ElementTree.fromstring(data)
    except ElementTree.ParseError as error:
        if error.code in _ENDED_EARLY:
            return "is an SVG image that is cut short; copy or export it again"
        cause = f"line {error.position[0]}: {errors.messages[error.code]}"
        return f"is an SVG image with a mistake in its XML ({cause}); mend it, or export it again"
    except (LookupError, ValueError):
        return "is an SVG image in an encoding that cannot be read; save it again as UTF-8"
    if root.tag != f"{{{_NAMESPACE}}}svg":
        return f'needs to start with <svg xmlns="{_NAMESPACE}"> to show as an SVG image'
    return None


def outside_links(data: bytes) -> list[str]:
    """List the files that a sound SVG draws on. A browser loads none of them for an image."""
    links: list[str] = []
    for element in ElementTree.fromstring(data).iter():
        tag = element.tag.rpartition("}")[2]
        if tag != "a":  # a link to click on draws nothing
            links += [element.get(name, "").strip() for name in _LINKS]
        styles = [*element.attrib.values()]
        if tag == "style":
            styles.append(element.text or "")
        links += [link for style in styles for link in _LINK_IN_STYLE.findall(style)]
    return [link for link in links if link and not link.lower().startswith(("#", "data:"))]
