import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { Link, type LinkProps } from "@/components/ui/link";

const VARIANTS = {
  primary: "bg-ink text-surface hover:bg-ink/85",
  secondary: "border border-line-strong bg-surface text-ink hover:bg-subtle",
  ghost: "text-muted hover:bg-subtle hover:text-ink",
  danger: "bg-bad text-surface hover:bg-bad/90",
};

const SIZES = { sm: "h-7 px-2.5 text-xs", md: "h-8 px-3 text-sm", icon: "size-7" };

type Look = { variant?: keyof typeof VARIANTS; size?: keyof typeof SIZES; className?: string };

export function buttonClass({ variant = "secondary", size = "md", className }: Look = {}): string {
  return clsx(
    "inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium disabled:opacity-50 print:hidden",
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

export type ButtonProps = ComponentProps<"button"> & Look;

export function Button({ variant, size, className, ...props }: ButtonProps): ReactNode {
  return <button type="button" className={buttonClass({ variant, size, className })} {...props} />;
}

export function ButtonLink({ variant, size, className, ...props }: LinkProps & Look): ReactNode {
  return <Link className={buttonClass({ variant, size, className })} {...props} />;
}
