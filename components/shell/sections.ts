import {
  ArrowDownUp,
  Bell,
  BookOpen,
  ChartPie,
  ClipboardCheck,
  EyeOff,
  FileText,
  GitCompareArrows,
  HeartPulse,
  History,
  LayoutDashboard,
  type LucideIcon,
  MessagesSquare,
  Milestone,
  RadioTower,
  Route,
  Settings,
  SlidersHorizontal,
  Split,
  StickyNote,
  Tag,
  Target,
  Telescope,
  Timer,
  Users,
  UsersRound,
} from "lucide-react";
import { DIMENSION_NAMES } from "@/lib/query/dimensions";
import { type Filters, VIEW_PARAMETERS as VIEW } from "@/lib/view";

/** `carries` lists the filters that follow a reader onto the page. */
export type NavLink = {
  path: string;
  label: string;
  icon: LucideIcon;
  carries?: (keyof Filters)[];
  forAdmins?: boolean;
};

export const SECTIONS: { title: string; destinations: NavLink[] }[] = [
  {
    title: "Compare",
    destinations: [
      { path: "/", label: "Overview", icon: LayoutDashboard, carries: VIEW },
      { path: "/agreement", label: "Agreement", icon: GitCompareArrows, carries: VIEW },
      { path: "/latency", label: "Latency", icon: Timer, carries: VIEW },
      {
        path: "/releases",
        label: "Releases",
        icon: Tag,
        carries: [...DIMENSION_NAMES.filter((name) => name !== "release"), "exclusions"],
      },
      { path: "/population", label: "Population", icon: ChartPie, carries: VIEW },
    ],
  },
  {
    title: "Explore",
    destinations: [
      { path: "/explore", label: "Explore", icon: Telescope, carries: VIEW },
      { path: "/journeys", label: "Journeys", icon: Route, carries: VIEW },
      { path: "/players", label: "Players", icon: Users, carries: VIEW },
      { path: "/segments", label: "Segments", icon: UsersRound },
      { path: "/messages", label: "Messages", icon: MessagesSquare, carries: VIEW },
      { path: "/signals", label: "Signals", icon: RadioTower, carries: VIEW },
      { path: "/reviews", label: "Reviews", icon: ClipboardCheck },
      { path: "/notes", label: "Notes", icon: StickyNote },
    ],
  },
  {
    title: "Decide",
    destinations: [
      {
        path: "/tuning",
        label: "Tuning",
        icon: SlidersHorizontal,
        carries: VIEW.filter((name) => name !== "metric" && name !== "compare"),
      },
      { path: "/status", label: "Status", icon: FileText },
      { path: "/cohorts", label: "Rollouts", icon: Split },
      { path: "/outcomes", label: "Outcomes", icon: Target },
      { path: "/gates", label: "Gates", icon: Milestone, carries: VIEW },
      { path: "/alerts", label: "Alerts", icon: Bell },
    ],
  },
  {
    title: "Operate",
    destinations: [
      { path: "/health", label: "Data health", icon: HeartPulse },
      { path: "/exclusions", label: "Exclusions", icon: EyeOff },
      { path: "/import", label: "Import and export", icon: ArrowDownUp },
      { path: "/audit", label: "Audit trail", icon: History },
      { path: "/glossary", label: "Glossary", icon: BookOpen },
      { path: "/settings", label: "Settings", icon: Settings, forAdmins: true },
    ],
  },
];
