// The parts of /api/status that the page reads. docs/dashboard.md describes them all.

type Side = "java" | "fpga";

interface Status {
  time: string;
  board: Board;
  services: Service[];
  history: JuggleEvent[];
  forgottenUntil: string | null;
  problems: string[];
  controller: Controller;
  /** Only in the answer to an action that withdraws faults. */
  withdrawn?: number;
}

interface Board {
  name: string;
  problem: string | null;
  clock: "measured" | "modelled";
  regions: Region[];
  faultKinds: { name: string; effect: string; takesRegion: boolean }[];
  armedFaults: { name: string; region: string | null }[];
  uptimeNanos: number;
  joules: number | null;
  joulesMeasured: boolean;
}

interface Region {
  name: string;
  slots: number[];
  occupant: string | null;
  connected: boolean;
  juggles: number;
  occupiedNanos: number;
}

interface Application {
  id: number;
  name: string;
}

interface SideStatistics {
  count: number;
  bytes: number;
  timeNanos: number;
  latency: { p50Nanos: number; p99Nanos: number };
}

interface Service {
  name: string;
  key: string;
  side: Side;
  regions: string[];
  hardwareOnly: boolean;
  pinned: boolean;
  verified: boolean;
  probation: { calls: number; done: number } | null;
  keptOut: string | null;
  smallestCall: number;
  breakEven: number | null;
  faults: number;
  failedJuggles: number;
  fallbacks: number;
  holdNanos: number;
  lastFault: string | null;
  consumers: Application[];
  calls: { consumer: string }[];
  sides: Record<Side, SideStatistics>;
  savings: { timeSavedNanos: number; reconfigurationNanos: number; speedup: number | null; joulesSaved: number | null };
}

interface JuggleEvent {
  sequence: number;
  time: string;
  kind: string;
  service: string;
  serviceKey: string;
  region: string | null;
  detail: string;
  steps: Record<string, number>;
  durationNanos: number;
}

interface Controller {
  name: string;
  available: string[];
  problem: string | null;
  focus: Application | null;
  decisions: { time: string; controller: string; service: string; sentence: string }[];
}
