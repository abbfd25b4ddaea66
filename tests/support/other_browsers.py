"""A round of Minesweeper in Firefox or WebKit, through Selenium, which runs in the namespace too.

`python -m tests.support.other_browsers NAME LINK` joins the room at LINK, says that it is ready,
clicks the board's corners, and prints the result's text.
"""

import shutil
import sys
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.party import CORNERS


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    [options.binary_location] = map(str, Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"))
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


def play(driver, link):
    def find(selector):
        return WebDriverWait(driver, 60, 0.05).until(
            lambda _: driver.find_element(By.CSS_SELECTOR, selector)
        )

    driver.get(link)
    find("#name").send_keys("guest")
    find("form .primary").click()
    find(".main").click()
    for x, y in CORNERS:
        cell = find(f"[aria-rowindex='{y + 1}'] [aria-colindex='{x + 1}']")
        webdriver.ActionChains(driver, duration=0).click(cell).perform()
    return find(".ended .result").text


if __name__ == "__main__":
    name, link = sys.argv[1:]
    with {"firefox": firefox, "webkit": webkit}[name]() as driver:
        print(play(driver, link))
