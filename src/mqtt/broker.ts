import { setTimeout as sleep } from "node:timers/promises";
import { MqttClient } from "mqtt";
import { Backoff } from "../base/backoff.ts";
import { messageOf } from "../base/errors.ts";
import type { BrokerUrl } from "../config/broker.ts";
import { isVersionRefused, type Login, whyNotConnected } from "./login.ts";
import type { Topics } from "./topics.ts";

const LONGEST_RETRY_MS = 30_000;
/** Only a connection this long resets the back-off, or two walls of one name would keep evicting each other fast. */
const STEADY_MS = 2 * LONGEST_RETRY_MS;
const KEEPALIVE_SECONDS = 30;
const GOODBYE_MS = 1500;
/** An MQTT 5 broker drops anything larger. An older one is hung up on, before the packet fills the memory. */
const MAX_PACKET_BYTES = 64 * 1024;
const RETAINED = { retain: true, qos: 1 } as const;

export interface BrokerParts {
  readonly url: BrokerUrl;
  readonly topics: Topics;
  login(): Login;
  /** Connected and subscribed. The broker may have forgotten everything that was published before. */
  onOpen(): void;
  onMessage(topic: string, payload: Buffer, isRetained: boolean): void;
  onFault(message: string): void;
  onWorking(): void;
}

/** Keeps a connection to the broker. Each attempt has a client of its own, so nothing queues up during an outage. */
export class Broker {
  private readonly backoff = new Backoff(LONGEST_RETRY_MS);
  private client: MqttClient | undefined;
  private retry: NodeJS.Timeout | undefined;
  /** Set while the connection is open. */
  private send: ((topic: string, payload: string) => void) | undefined;
  private isClosed = false;

  constructor(private readonly parts: BrokerParts) {
    this.connect(5);
  }

  get isOpen(): boolean {
    return this.send !== undefined;
  }

  /** Retained. It is dropped unless the connection is open. */
  publish(topic: string, payload: string): void {
    this.send?.(topic, payload);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.retry);
    if (this.isOpen) {
      // A broker discards the will of a client that says goodbye. If that takes too long, the will does the job.
      this.publish(this.parts.topics.availability, "offline");
      this.send = undefined;
      await Promise.race([this.client?.endAsync(), sleep(GOODBYE_MS, undefined, { ref: false })]);
    }
    this.client?.stream.destroy();
  }

  private connect(protocolVersion: 4 | 5): void {
    const { url, topics, onOpen, onMessage } = this.parts;
    let client: MqttClient;
    try {
      client = this.newClient(protocolVersion);
    } catch (error) {
      this.retryAfter(whyNotConnected(error, url));
      return;
    }
    this.client = client;
    let [firstError, fault, connectedAtMs]: [unknown?, string?, number?] = [];
    const hangUp = (why: string): void => {
      // Pending requests also fail when the connection is lost, which does not mean that the broker refused them.
      if (client.stream.destroyed) return;
      fault = `The broker at ${url.label} ${why}`;
      client.stream.destroy();
    };
    const refused = (error: Error): void =>
      hangUp(
        `does not take the wall's messages (${messageOf(error)}). Let its user read and write ${topics.base}/#, ` +
          `write ${topics.discovery} and read ${topics.homeAssistantStatus}.`,
      );
    watchPacketSize(client, () =>
      hangUp(`sent a huge message. Clear what is retained under ${topics.base}.`),
    );

    client.on("error", (error) => {
      firstError ??= error;
    });
    client.on("message", (topic, payload, { retain }) => onMessage(topic, payload, retain));
    client.on("connect", () => {
      connectedAtMs = performance.now();
      // With `rap`, a message keeps its retain flag even when it is passed on at once.
      client.subscribe([topics.command("+"), topics.homeAssistantStatus], { qos: 0, rap: true }, (error) => {
        if (error) return refused(error);
        if (this.isClosed) return;
        this.send = this.senderFor(client, refused);
        onOpen();
      });
    });
    client.once("close", () => {
      this.send = undefined;
      if (this.isClosed) return;
      if (protocolVersion === 5 && isVersionRefused(firstError)) return this.connect(4);
      if (connectedAtMs === undefined) return this.retryAfter(whyNotConnected(firstError, url));
      if (performance.now() - connectedAtMs > STEADY_MS) this.backoff.reset();
      this.retryAfter(
        fault ??
          `The connection to the broker at ${url.label} was lost. If this keeps happening and it serves ` +
            "another wall, give each its own name under [mqtt].",
      );
    });
  }

  private newClient(protocolVersion: 4 | 5): MqttClient {
    const { topics, login } = this.parts;
    const { username, password, openSocket } = login();
    return new MqttClient(openSocket, {
      protocolVersion,
      clientId: topics.id,
      username,
      // As text, or with the library's own log, the password would be printed when DEBUG is set.
      password: password === undefined ? undefined : Buffer.from(password),
      log: (): void => {},
      keepalive: KEEPALIVE_SECONDS,
      will: { topic: topics.availability, payload: Buffer.from("offline"), ...RETAINED },
      properties: { maximumPacketSize: MAX_PACKET_BYTES },
      reconnectPeriod: 0,
      // The cache holds a buffer for every 16-bit number, which takes megabytes.
      writeCache: false,
    });
  }

  /** The connection counts as working once the broker has accepted all that was sent. */
  private senderFor(client: MqttClient, onRefused: (error: Error) => void): typeof this.send {
    let unanswered = 0;
    return (topic, payload): void => {
      unanswered++;
      client.publish(topic, payload, RETAINED, (error) => {
        // The library fails what is waiting just before it closes a dead connection, so let it close first.
        if (error) setImmediate(onRefused, error);
        else if (--unanswered === 0) this.parts.onWorking();
      });
    };
  }

  private retryAfter(fault: string): void {
    this.parts.onFault(fault);
    this.retry = setTimeout(() => this.connect(5), this.backoff.nextDelayMs());
  }
}

/** The library checks a packet's size only once it holds all of it. */
function watchPacketSize(client: MqttClient, onTooLarge: () => void): void {
  let heldBytes = 0;
  client.on("packetreceive", () => {
    heldBytes = 0;
  });
  client.stream.on("data", (chunk: Buffer) => {
    heldBytes += chunk.length;
    // The last chunk may also hold whole packets, which are yet to be counted off.
    if (heldBytes > 4 * MAX_PACKET_BYTES) onTooLarge();
  });
}
