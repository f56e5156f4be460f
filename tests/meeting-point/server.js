// js-libp2p as a DHT server and a relay with its default limits: node server.js MULTIADDR
import { noise } from '@chainsafe/libp2p-noise'
import { yamux } from '@chainsafe/libp2p-yamux'
import { circuitRelayServer } from '@libp2p/circuit-relay-v2'
import { identify, identifyPush } from '@libp2p/identify'
import { kadDHT, passthroughMapper } from '@libp2p/kad-dht'
import { ping } from '@libp2p/ping'
import { tcp } from '@libp2p/tcp'
import { createLibp2p } from 'libp2p'

// Node.js 20 lacks this, and js-libp2p uses it.
Promise.withResolvers ??= /** @template T */ () => {
  const resolvers = /** @type {PromiseWithResolvers<T>} */ ({})
  resolvers.promise = new Promise((resolve, reject) => Object.assign(resolvers, { resolve, reject }))
  return resolvers
}

const node = await createLibp2p({
  addresses: { listen: process.argv.slice(2) },
  transports: [tcp()],
  connectionEncrypters: [noise()],
  streamMuxers: [yamux()],
  services: {
    identify: identify(),
    identifyPush: identifyPush(),
    ping: ping(),
    // By default it would hide the lab's addresses, which are reserved ones.
    dht: kadDHT({ clientMode: false, peerInfoMapper: passthroughMapper }),
    relay: circuitRelayServer()
  }
})

for (const address of node.getMultiaddrs()) {
  console.log(JSON.stringify({ event: 'listening', address: address.toString() }))
}
