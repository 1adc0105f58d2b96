import type { Faults } from "../base/faults.ts";
import type { IndexSet } from "../base/index-set.ts";
import { chainOf } from "../config/chain.ts";
import type { Config } from "../config/schema.ts";
import { type Display, darken } from "../displays/display.ts";
import { driverOf } from "../displays/drivers.ts";
import { Link, type Traffic } from "../displays/link.ts";
import type { Chain } from "../render/frame.ts";
import { FRAME_MS } from "../render/picture.ts";

export type OpenDisplay = (options: Config["display"], chain: Chain) => Promise<Display>;

/** Where the wall sends its LEDs' bytes. */
export interface Wire {
  show(leds: Chain & { readonly bytes: Uint8Array; readonly changed: IndexSet }): void;
  /** It takes time to send a frame, and has one in hand. */
  readonly isBusy: boolean;
  /** The chain has changed shape, and its display has not yet opened or failed to. */
  readonly isReopening?: boolean;
  /** Set by the wall, and called whenever a frame has gone out. */
  onSent?: () => void;
}

/** The wire to the configured display. It starts black, and opens the display anew when the chain changes shape. */
export class Leds implements Wire {
  readonly traffic: Traffic = { framesSent: 0, framesSkipped: 0, bytesSent: 0 };
  private readonly options: Config["display"];
  private chain: Chain;
  private link: Link;
  private frameMs = 0;
  /** The chain that last took a frame, and so may have LEDs lit. */
  private litChain: Chain | undefined;
  isReopening = false;
  onSent?: () => void;

  constructor(
    config: Config,
    private readonly openDisplay: OpenDisplay,
    private readonly faults: Faults,
  ) {
    this.options = config.display;
    this.chain = chainOf(config);
    this.link = this.connect();
  }

  get started(): Promise<void> {
    return this.link.started;
  }

  get isBusy(): boolean {
    return this.frameMs > 0 && this.link.isBusy;
  }

  show({ ledCount, channels, bytes, changed }: Parameters<Wire["show"]>[0]): void {
    if (ledCount !== this.chain.ledCount || channels !== this.chain.channels) {
      this.chain = { ledCount, channels };
      const link = this.connect(this.link.close());
      this.link = link;
      this.isReopening = true;
      void link.started.then(() => {
        if (this.link === link) this.isReopening = false;
      });
    }
    this.link.show(bytes, changed);
  }

  async close(): Promise<void> {
    await this.link.close();
  }

  private connect(previousEndedBlack?: Promise<boolean>): Link {
    const { chain, options: display } = this;
    const driver = driverOf(display);
    const { isHardware, longestRetryMs } = driver;
    this.frameMs = driver.frameMs(chain);
    const refreshes = isHardware && display.refresh_seconds > 0;
    return new Link({
      chain,
      open: async (): Promise<Display> => {
        const isDark = await previousEndedBlack;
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
