import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from "chart.js";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { number } from "../format";
import { useIsDark } from "../theme";

Chart.register(
  BarController,
  BarElement,
  LineController,
  LineElement,
  PointElement,
  CategoryScale,
  LinearScale,
  Tooltip,
);

type Colour = "accent" | "danger" | "warning" | "faint";

export function Sparkline({ counts, colour = "accent" }: { counts: number[]; colour?: Colour }): VNode {
  const most = Math.max(1, ...counts);
  return (
    <svg class="sparkline" viewBox={`0 0 ${counts.length * 4} 28`} preserveAspectRatio="none" aria-hidden="true">
      {counts.map((count, index) => {
        const height = count > 0 ? 3 + (25 * count) / most : 1;
        return (
          <rect
            key={index}
            x={index * 4}
            y={28 - height}
            width={3}
            height={height}
            style={{ fill: `var(--chart-${count > 0 ? colour : "faint"})` }}
          />
        );
      })}
    </svg>
  );
}

interface Props {
  /** Also the text for those who cannot see it. */
  label: string;
  periods: string[];
  /** Stacked, from the bottom up. */
  series: { name: string; counts: number[]; colour: Colour }[];
  /** By the index of a period. */
  alerts?: Record<number, string>;
}

function draw(canvas: HTMLCanvasElement, { periods, series, alerts = {} }: Props): Chart {
  const resolve = (variable: string): string => {
    canvas.style.color = `var(--${variable})`;
    return getComputedStyle(canvas).color;
  };
  const totals = periods.map((_, index) => series.reduce((sum, { counts }) => sum + (counts[index] ?? 0), 0));
  const lift = 0.09 * Math.max(...totals);
  const ticks = { color: resolve("muted"), font: { family: getComputedStyle(canvas).fontFamily, size: 11 } };
  const bars = series.map(({ name, counts, colour }) => ({
    type: "bar" as const,
    label: name,
    data: counts,
    backgroundColor: resolve(`chart-${colour}`),
    borderRadius: 2,
    maxBarThickness: 36,
    stack: "bars",
  }));
  const markers = {
    type: "line" as const,
    label: "Alert",
    data: totals.map((total, index) => (index in alerts ? total + lift : null)),
    showLine: false,
    pointStyle: "triangle",
    rotation: 180,
    radius: 7,
    hoverRadius: 8,
    backgroundColor: resolve("text"),
    borderWidth: 0,
    stack: "alerts",
  };
  return new Chart<"bar" | "line", (number | null)[], string>(canvas, {
    data: { labels: periods, datasets: [...bars, markers] },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "index", intersect: false },
      scales: {
        x: {
          stacked: true,
          grid: { display: false },
          border: { color: resolve("line") },
          ticks: { ...ticks, maxRotation: 0, autoSkipPadding: 28 },
        },
        y: {
          stacked: true,
          beginAtZero: true,
          grid: { color: resolve("line") },
          border: { display: false },
          ticks: { ...ticks, precision: 0, maxTicksLimit: 5 },
        },
      },
      plugins: {
        tooltip: {
          filter: (item) => item.raw !== null,
          callbacks: { label: (item) => (item.datasetIndex < bars.length ? undefined : alerts[item.dataIndex]) },
        },
      },
    },
  });
}

export function TrendChart(props: Props): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const isDark = useIsDark();
  useEffect(() => {
    const chart = canvas.current && draw(canvas.current, props);
    return () => chart?.destroy();
  }, [JSON.stringify(props), isDark]);
  const { label, periods, series, alerts = {} } = props;
  const latest = series.map(({ name, counts }) => `${name} ${number(counts.at(-1) ?? 0)}`).join(", ");
  return (
    <figure class="trend">
      <div>
        <canvas ref={canvas} role="img" aria-label={`${label}, from ${periods[0]}. In ${periods.at(-1)}: ${latest}.`} />
      </div>
      <figcaption class="legend">
        {series.map(({ name, colour }) => (
          <span key={name}>
            <i style={{ background: `var(--chart-${colour})` }} />
            {name}
          </span>
        ))}
        {Object.keys(alerts).length > 0 && <span>▼ Alert</span>}
      </figcaption>
    </figure>
  );
}

export function Bars({ items }: { items: { name: string; count: number; href: string }[] }): VNode {
  const most = Math.max(1, ...items.map((item) => item.count));
  return (
    <ul class="bars">
      {items.map(({ name, count, href }) => (
        <li key={href}>
          <a href={href} style={{ "--share": `${(100 * count) / most}%` }}>
            <span>{name}</span>
            {number(count)}
          </a>
        </li>
      ))}
    </ul>
  );
}

export interface Figure {
  name: string;
  value: string;
  note?: string;
  href?: string;
  spark?: VNode;
}

export function Figures({ items }: { items: Figure[] }): VNode {
  return (
    <ul class="figures">
      {items.map(({ name, value, note, href, spark }) => {
        const content = (
          <>
            <span class="muted">{name}</span>
            <span class="spread">
              <strong>{value}</strong>
              {spark}
            </span>
            {note && <small>{note}</small>}
          </>
        );
        return (
          <li key={name}>
            {href ? (
              <a class="card" href={href}>
                {content}
              </a>
            ) : (
              <div class="card">{content}</div>
            )}
          </li>
        );
      })}
    </ul>
  );
}
