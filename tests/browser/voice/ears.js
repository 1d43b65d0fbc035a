// Runs after loopback.js. It gives the page a microphone that hums one tone, and listens to all that arrives on
// its links, as an altered page could.
// biome-ignore lint/correctness/noUnusedVariables: calls.py calls it
function fitEars(tone, tones) {
  const SILENCE = 0.003;
  const ears = { links: [], ever: new Set(), refuse: false, opus: "", tracks: [] };
  window.ears = ears;
  let context, hum, level, microphone;

  // Thirty streams must fit on two busy cores: so the page has one context, at a low rate and with long buffers.
  const RealContext = AudioContext;
  window.AudioContext = function AudioContext() {
    context ??= Object.assign(new RealContext({ sampleRate: 8000, latencyHint: 0.1 }), { close() {} });
    return context;
  };
  const { setRemoteDescription } = RTCPeerConnection.prototype;
  RTCPeerConnection.prototype.setRemoteDescription = function ({ type, sdp }) {
    const cheap = sdp.replace(/useinbandfec=1.*/, ears.opus).replace("ptime:40", "ptime:120");
    return setRemoteDescription.call(this, { type, sdp: ears.opus ? cheap : sdp });
  };

  function build() {
    if (hum) return;
    new AudioContext();
    hum = new OscillatorNode(context, { frequency: tone });
    level = new GainNode(context, { gain: 0.3 });
    microphone = new GainNode(context);
    hum.connect(level).connect(microphone);
    hum.start();
  }

  /** Hums another tone, or with 0 nothing; for good, or for some seconds. */
  ears.hum = (frequency, seconds) => {
    level.gain.value = frequency ? 0.3 : 0;
    hum.frequency.setValueAtTime(frequency || tone, context.currentTime);
    if (seconds) hum.frequency.setValueAtTime(tone, context.currentTime + seconds);
  };

  if (navigator.mediaDevices) {
    navigator.mediaDevices.getUserMedia = async () => {
      if (ears.refuse) throw new DOMException("Permission denied", "NotAllowedError");
      build();
      const { stream } = microphone.connect(new MediaStreamAudioDestinationNode(context));
      ears.tracks.push(...stream.getTracks());
      return stream;
    };
  }

  const playerOf = ({ track }) =>
    [...document.querySelectorAll("audio")].find((audio) => audio.srcObject?.getTracks().includes(track));
  const plays = (link) => playerOf(link)?.muted === false && !playerOf(link).paused;

  /** A loudspeaker beside the microphone, and no echo canceller. */
  ears.echo = () => {
    for (const link of ears.links) {
      const air = link.source.connect(new GainNode(context, { gain: 0 }));
      air.connect(microphone);
      setInterval(() => air.gain.setValueAtTime(plays(link) ? 0.5 : 0, 0), 20);
    }
  };

  wires.onTrack = (connection, track) => {
    build();
    const source = context.createMediaStreamSource(new MediaStream([track]));
    const analyser = new AnalyserNode(context, { fftSize: 256, smoothingTimeConstant: 0 });
    source.connect(analyser);
    ears.links.push({ connection, track, source, analyser });
  };

  const samples = new Float32Array(256);
  const spectrum = new Float32Array(128);

  /** Undefined for silence, and for the noise that a starved browser makes. */
  function toneOf({ analyser }) {
    analyser.getFloatTimeDomainData(samples);
    if (samples.every((sample) => Math.abs(sample) < SILENCE)) return;
    analyser.getFloatFrequencyData(spectrum);
    const power = spectrum.map((decibels) => 10 ** (decibels / 10));
    const hertz = context.sampleRate / analyser.fftSize;
    const near = (known) => power.reduce((sum, part, bin) => sum + part * (Math.abs(bin * hertz - known) < 70), 0);
    const all = power.reduce((sum, part) => sum + part);
    return tones.find((known) => near(known) > 0.7 * all);
  }

  /** Starts a new spell of listening. */
  ears.mark = () => Object.assign(ears, { arrived: [], played: [], looks: 0 }).looks;
  ears.mark();

  setInterval(() => {
    ears.links = ears.links.filter(({ connection }) => connection.signalingState !== "closed");
    ears.looks += 1;
    for (const link of ears.links) {
      link.tone = toneOf(link);
      if (!link.tone) continue;
      ears.ever.add(link.tone);
      for (const heard of plays(link) ? [ears.arrived, ears.played] : [ears.arrived]) {
        if (!heard.includes(link.tone)) heard.push(link.tone);
      }
    }
  }, 100);

  /** Whether the first link's tone swells above the microphone's own loudness, as doubles of it make it do. */
  ears.wavers = async () => {
    for (let look = 0; look < 10; look++) {
      ears.links[0].analyser.getFloatTimeDomainData(samples);
      if (Math.max(...samples) > 0.4) return true;
      await new Promise((next) => setTimeout(next, 100));
    }
    return false;
  };
}
