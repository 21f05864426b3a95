import { useEffect, useMemo, useRef, useState } from 'react'
import type { MemoryGraph } from '../../../../core/memory/model.ts'
import { describeProblem, type ProblemData } from '../../../../core/problem.ts'
import type { Band, Point, SkyLayout, SkyShape } from '../../../../core/sky/layout.ts'
import { shapeOf } from '../../../../core/sky/shape.ts'

export interface Places {
  points: Map<string, Point>
  bands: Band[]
}

/** Kept while the map is closed, so that it opens again at once. */
let latest: { shapeText: string; places: Places } | undefined

/** Where the stars are. The old places stay while a worker finds new ones, which only a change of shape needs. */
export function usePlaces(graph: MemoryGraph): { places: Places | undefined; problem: ProblemData | undefined } {
  const shapeText = useMemo(() => JSON.stringify(shapeOf(graph)), [graph])
  const [places, setPlaces] = useState(latest?.places)
  const [problem, setProblem] = useState<ProblemData>()
  const idle = useRef<Worker>(undefined)
  useEffect(() => () => idle.current?.terminate(), [])

  useEffect(() => {
    if (shapeText === latest?.shapeText) return
    const shape: SkyShape = JSON.parse(shapeText)
    const worker = idle.current ?? new Worker(new URL('./layout.worker.ts', import.meta.url))
    idle.current = undefined
    let busy = true
    worker.onerror = ({ message }) => setProblem(describeProblem(new Error(message)))
    worker.onmessage = ({ data: { points, bands } }: MessageEvent<SkyLayout>) => {
      const byId = new Map(shape.stars.map(({ id }, place) => [id, points[place] as Point]))
      latest = { shapeText, places: { points: byId, bands } }
      busy = false
      idle.current = worker
      setPlaces(latest.places)
    }
    worker.postMessage(shape)
    return () => {
      if (busy) worker.terminate()
    }
  }, [shapeText])

  return { places, problem }
}
