// Runs before the page. It keeps the page's links on loopback, and lists them.
// biome-ignore lint/correctness/noUnusedVariables: calls.py calls it
function keepOnLoopback(policy) {
  const wires = { all: [], cutOff: false, onTrack: () => {} };
  window.wires = wires;

  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(configuration) {
      const urls = configuration.iceServers.flatMap((server) => server.urls);
      if (urls.some((url) => !url.includes(":127.0.0.1:"))) throw new Error(`Not on loopback: ${urls}`);
      super({ ...configuration, iceTransportPolicy: policy });
      wires.all.push(this);
      this.addEventListener("track", ({ track }) => wires.onTrack(this, track));
    }

    async addIceCandidate(candidate) {
      const near = candidate.candidate.split(" ")[4] === "127.0.0.1";
      if (near && !wires.cutOff) await super.addIceCandidate(candidate);
    }

    setRemoteDescription({ type, sdp }) {
      return super.setRemoteDescription({ type, sdp: sdp.replace(/^a=candidate:.*\r\n/gm, "") });
    }
  };

  wires.stats = async () => {
    const open = wires.all.filter((connection) => connection.signalingState !== "closed");
    const reports = await Promise.all(open.map((connection) => connection.getStats()));
    return reports.map((report) => [...report.values()]);
  };
}
