import { messageOf } from "../base/errors.ts";
import type { Faults } from "../base/faults.ts";
import type { IndexSet } from "../base/index-set.ts";
import { chainOf } from "../config/chain.ts";
import type { Config } from "../config/schema.ts";
import { type Display, darken } from "../displays/display.ts";
import { driverOf } from "../displays/drivers.ts";
import { Link, type Traffic } from "../displays/link.ts";
import type { Chain } from "../render/frame.ts";
import { FRAME_MS } from "../render/picture.ts";
import type { Relay } from "./relay.ts";

/** The supply stays on this long after the wall has gone black, so that quick taps do not rattle the relay. */
const POWER_OFF_DELAY_MS = 1000;

export type OpenDisplay = (options: Config["display"], chain: Chain) => Promise<Display>;

/** Where the wall sends its LEDs' bytes. */
export interface Wire {
  show(leds: Chain & { readonly bytes: Uint8Array; readonly changed: IndexSet }): void;
  /** It takes time to send a frame, and has one in hand. */
  readonly isBusy: boolean;
  /** The chain has changed shape or is getting its power back, and its display has not yet opened or failed to. */
  readonly isReopening?: boolean;
  /** A relay has cut the LEDs' supply. */
  readonly isUnpowered?: boolean;
  /** Called with false before a dark wall shows anything, and with true once its fade to black has ended. */
  setBlackedOut?(isBlackedOut: boolean): void;
  /** Set by the wall, and called whenever a frame has gone out. */
  onSent?: () => void;
}

/**
 * The wire to the configured display. It starts black, and opens the display anew when the chain changes shape.
 * Behind a relay, the display is open only while the LEDs have power: data would feed the first LED through its input.
 */
export class Leds implements Wire {
  readonly traffic: Traffic = { framesSent: 0, framesSkipped: 0, bytesSent: 0 };
  private readonly options: Config["display"];
  private chain: Chain;
  /** There is none while the relay is open, or about to open. */
  private link: Link | undefined;
  /** Settles once earlier links have closed and the relay has followed, and says whether the LEDs were left dark. */
  private endedDark = Promise.resolve(true);
  private powerOffTimer: NodeJS.Timeout | undefined;
  private frameMs = 0;
  /** The chain that last took a frame, and so may have LEDs lit. */
  private litChain: Chain | undefined;
  isReopening = false;
  onSent?: () => void;

  constructor(
    config: Config,
    private readonly openDisplay: OpenDisplay,
    private readonly faults: Faults,
    private readonly relay?: Pick<Relay, "isOn" | "set">,
  ) {
    this.options = config.display;
    this.chain = chainOf(config);
    // The relay waits for the wall's first frame, so that a boot at night never closes it.
    if (relay) this.powerOff();
    else this.link = this.connect();
  }

  get started(): Promise<void> {
    return this.link?.started ?? Promise.resolve();
  }

  get isBusy(): boolean {
    return this.frameMs > 0 && this.link?.isBusy === true;
  }

  get isUnpowered(): boolean {
    return this.relay?.isOn === false;
  }

  setBlackedOut(isBlackedOut: boolean): void {
    if (!this.relay) return;
    clearTimeout(this.powerOffTimer);
    if (isBlackedOut) this.powerOffSoon();
    else if (!this.link) this.reconnect();
  }

  show({ ledCount, channels, bytes, changed }: Parameters<Wire["show"]>[0]): void {
    if (ledCount !== this.chain.ledCount || channels !== this.chain.channels) {
      this.chain = { ledCount, channels };
      if (this.link) this.reconnect();
    }
    this.link?.show(bytes, changed);
  }

  async close(): Promise<void> {
    clearTimeout(this.powerOffTimer);
    this.disconnect();
    await this.endedDark;
  }

  private powerOffSoon(): void {
    clearTimeout(this.powerOffTimer);
    this.powerOffTimer = setTimeout(() => this.powerOff(), POWER_OFF_DELAY_MS).unref();
  }

  private powerOff(): void {
    this.disconnect();
    this.endedDark = this.endedDark.then(async (isDark) => {
      try {
        await this.relay?.set(false);
        this.faults.clear("relay");
        return true;
      } catch (error) {
        this.faults.raise("relay", messageOf(error));
        if (!this.link) this.powerOffSoon();
        return isDark;
      }
    });
  }

  private disconnect(): void {
    if (this.link) this.endedDark = this.link.close();
    this.link = undefined;
    this.isReopening = false;
  }

  private reconnect(): void {
    this.disconnect();
    const link = this.connect();
    this.link = link;
    this.isReopening = true;
    void link.started.then(() => {
      if (this.link === link) this.isReopening = false;
    });
  }

  private connect(): Link {
    const { chain, endedDark, options: display } = this;
    const driver = driverOf(display);
    const { isHardware, longestRetryMs } = driver;
    this.frameMs = driver.frameMs(chain);
    const refreshes = isHardware && display.refresh_seconds > 0;
    return new Link({
      chain,
      open: async (): Promise<Display> => {
        const isDark = await endedDark;
        await this.relay?.set(true);
        this.faults.clear("relay");
        const { litChain } = this;
        // The old chain's display was at fault when it was given up, and a shorter chain never reaches its last LEDs.
        if (!isDark && litChain && litChain !== chain) {
          await darken(await this.openDisplay(display, litChain), litChain);
          this.litChain = undefined;
        }
        return this.openDisplay(display, chain);
      },
      refreshMs: refreshes ? Math.max(FRAME_MS, display.refresh_seconds * 1000) : 0,
      longestRetryMs,
      traffic: this.traffic,
      onSent: (): void => {
        this.litChain = chain;
        this.onSent?.();
      },
      onFault: (message: string): void => this.faults.raise("display", message),
      onWorking: (): void => this.faults.clear("display"),
    });
  }
}
