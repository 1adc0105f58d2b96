import { expect, test } from "vitest";
import { pinsUsedBy } from "../../src/displays/pins.ts";
import { displayOptions } from "./frames.ts";

test.for([
  [{ driver: "spi" }, [7, 8, 9, 10, 11]],
  [{ driver: "spi", spi_device: "/dev/spidev0.1" }, [7, 8, 9, 10, 11]],
  [{ driver: "spi", spi_device: "/dev/spidev1.0" }, [16, 17, 18, 19, 20, 21]],
  [{ driver: "spi", spi_device: "/dev/spidev10.0" }, []],
  [{ driver: "ws281x" }, [18]],
  [{ driver: "ws281x", gpio: 21 }, [21]],
  [{ driver: "ws281x", gpio: 10 }, [7, 8, 9, 10, 11]],
  [{ driver: "ddp" }, []],
  [{ driver: "sim" }, []],
])("%j takes %j", ([options, pins]) => {
  expect(pinsUsedBy(displayOptions(options))).toEqual(pins);
});
