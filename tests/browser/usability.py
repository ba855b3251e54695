"""What makes a page hard to use."""

from axe_playwright_python.sync_playwright import Axe


def violations(page):
    """What the accessibility checker objects to."""
    found = Axe().run(page).response["violations"]
    return [(each["id"], [node["html"] for node in each["nodes"]]) for each in found]


def small_targets(page):
    """The controls that are too small for a finger. A tap on its label ticks a box."""
    controls = page.locator("button:visible, input:visible, select:visible, a:visible")
    return controls.evaluate_all(
        "nodes => nodes.map(n => n.type === 'checkbox' ? n.closest('label') ?? n : n)"
        ".filter(n => Math.min(n.offsetWidth, n.offsetHeight) < 44).map(n => n.outerHTML)"
    )
