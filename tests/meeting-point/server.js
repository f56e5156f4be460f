// node server.js LISTEN        js-libp2p as a DHT server, and a relay with its default limits
// node server.js LISTEN PEER   a DHT server that relays nothing, but knows this other one
import { noise } from '@chainsafe/libp2p-noise'
import { yamux } from '@chainsafe/libp2p-yamux'
import { circuitRelayServer } from '@libp2p/circuit-relay-v2'
import { identify, identifyPush } from '@libp2p/identify'
import { kadDHT, passthroughMapper } from '@libp2p/kad-dht'
import { ping } from '@libp2p/ping'
import { tcp } from '@libp2p/tcp'
import { multiaddr } from '@multiformats/multiaddr'
import { createLibp2p } from 'libp2p'

// Node.js 20 lacks this, and js-libp2p uses it.
Promise.withResolvers ??= /** @template T */ () => {
  const resolvers = /** @type {PromiseWithResolvers<T>} */ ({})
  resolvers.promise = new Promise((resolve, reject) => Object.assign(resolvers, { resolve, reject }))
  return resolvers
}

const [listen, peer] = process.argv.slice(2)

const node = await createLibp2p({
  addresses: { listen: [listen] },
  transports: [tcp()],
  connectionEncrypters: [noise()],
  streamMuxers: [yamux()],
  services: {
    identify: identify(),
    identifyPush: identifyPush(),
    ping: ping(),
    // By default it would hide the lab's addresses, which are reserved ones.
    dht: kadDHT({ clientMode: false, peerInfoMapper: passthroughMapper }),
    ...(peer === undefined ? { relay: circuitRelayServer() } : {})
  }
})

if (peer !== undefined) {
  const dht = /** @type {import('@libp2p/kad-dht').SingleKadDHT} */ (node.services.dht)
  // A peer is considered only as it connects, and on a busy machine that can time out.
  for (let tick = 0; dht.routingTable.size === 0; tick++) {
    if (tick % 40 === 0) {
      await node.hangUp(multiaddr(peer)).catch(console.error)
      await node.dial(multiaddr(peer)).catch(console.error)
    }
    await new Promise((resolve) => setTimeout(resolve, 100))
  }
}

for (const address of node.getMultiaddrs()) {
  console.log(JSON.stringify({ event: 'listening', address: address.toString() }))
}
